//! `page/core/types.ts` is generated from the handlers' Rust types, and `tsc` checks the page against it.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::fs;

use itertools::Itertools;
use ts_rs::{Config, TS, TypeVisitor};

use super::{Handler, Refusal, declare_calls};
use crate::serve::editing::Command;

const REGENERATE: &str = "PIXPUB_UPDATE_DOCS=1 cargo test --lib typescript";

#[test]
fn the_pages_types_are_current() {
    let config = Config::new().with_large_int("number");
    let mut types = Types { config, declarations: BTreeMap::new(), calls: String::new() };
    declare_calls(&mut types);
    // The page uses these too, though no call names them.
    types.visit::<Refusal>();
    types.visit::<Command>();
    let text = format!(
        "// Generated from the server's Rust types by `{REGENERATE}`.\n\nexport type Api = {{\n{}}};\n\n{}\n",
        types.calls,
        types.declarations.values().map(|(_, text)| text.lines().map(str::trim_end).join("\n")).join("\n\n"),
    );
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/serve/page/core/types.ts");
    if std::env::var_os("PIXPUB_UPDATE_DOCS").is_some() {
        fs::write(path, &text).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap().lines().eq(text.lines()), "types.ts is stale; run `{REGENERATE}`");
}

pub struct Types {
    config: Config,
    /// By name.
    declarations: BTreeMap<String, (TypeId, String)>,
    calls: String,
}

impl Types {
    pub fn add_call<Request: TS + 'static, Reply: TS + 'static>(&mut self, name: &str, _: Handler<Request, Reply>) {
        let (request, reply) = (Request::name(&self.config), Reply::name(&self.config));
        self.calls += &format!("  {name}: {{ request: {request}, reply: {reply} }},\n");
        self.visit::<Request>();
        self.visit::<Reply>();
    }
}

impl TypeVisitor for Types {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        // Only structs and enums have a path, and only they need declaring.
        if T::output_path().is_none() {
            return;
        }
        let (name, id) = (T::ident(&self.config), TypeId::of::<T>());
        let text = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&self.config));
        match self.declarations.insert(name.clone(), (id, text)) {
            Some((other, _)) => assert_eq!(other, id, "two types are named {name}"),
            None => T::visit_dependencies(self),
        }
    }
}
