//! A second opinion: resvg must draw an SVG as pixpub draws its scene.

use resvg::tiny_skia::{ColorU8, Pixmap, PremultipliedColorU8, Transform};
use resvg::usvg;

use crate::pixels::{Color, Point, Raster};
use crate::problem::Problem;

/// Renderers round each half-clear coat differently, by at most this much in each premultiplied channel.
const TOLERANCE_PER_COAT: u8 = 2;

/// Says how `svg`, with its style ignored, differs from `picture`, whose pixels have these numbers of half-clear coats.
pub fn compare(svg: &str, picture: &Raster, coats: &[u8]) -> Option<Problem> {
    let tree = match usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers::default()) {
        Ok(tree) => tree,
        Err(usvg::Error::ElementsLimitReached | usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached)) => {
            return Some(Problem::warning("the SVG has too many elements for resvg, so its pixels were not compared"));
        }
        Err(error) => return Some(fault(format!("resvg cannot read the SVG: {error}"))),
    };
    let view = picture.rect();
    let mut drawn = Pixmap::new(view.width() as u32, view.height() as u32)?;
    let zoom = view.width() as f32 / tree.size().width();
    resvg::render(&tree, Transform::from_scale(zoom, zoom), &mut drawn.as_mut());

    let colors = picture.pixels();
    let pixels = itertools::izip!(view.points(), &*colors, drawn.pixels(), coats);
    let mut wrong =
        pixels.filter(|&(_, &ours, &theirs, coats)| distance(ours, theirs) > TOLERANCE_PER_COAT.saturating_mul(*coats));
    let (Point { x, y }, ..) = wrong.next()?;
    let count = 1 + wrong.count();
    Some(fault(format!("resvg draws {count} of the SVG's pixels differently from pixpub, first at x {x}, y {y}")))
}

fn distance(ours: Color, theirs: PremultipliedColorU8) -> u8 {
    let channels = |color: PremultipliedColorU8| [color.red(), color.green(), color.blue(), color.alpha()];
    let [red, green, blue, alpha] = ours.rgba();
    let ours = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    channels(ours).into_iter().zip(channels(theirs)).fold(0, |most, (a, b)| most.max(a.abs_diff(b)))
}

fn fault(message: String) -> Problem {
    Problem::error(message).hint("this is a fault in pixpub, not in your scene: please report it with the scene")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixels::Rect;

    fn differs(paths: &str, color: Color) -> bool {
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="5 7 1 1" width="3" height="3" shape-rendering="crispEdges">{paths}</svg>"#
        );
        compare(&svg, &Raster::new(Rect::new(5, 7, 1, 1), vec![color]), &[paths.matches("opacity").count() as u8])
            .is_some()
    }

    const GREY: &str = r##"<path fill="#808080" d="M5 7h1v1h-1z"/>"##;

    #[test]
    fn an_opaque_pixel_must_be_exact() {
        assert!(!differs(GREY, Color::new(128, 128, 128, 255)));
        assert!(differs(GREY, Color::new(129, 128, 128, 255)));
        assert!(differs(GREY, Color::CLEAR));
    }

    #[test]
    fn a_blended_pixel_may_be_off_by_two() {
        let shaded = format!(r#"{GREY}<path fill-opacity=".5" d="M5 7h1v1h-1z"/>"#);
        assert!(!differs(&shaded, Color::new(66, 64, 64, 255)));
        assert!(differs(&shaded, Color::new(67, 64, 64, 255)));
    }
}
