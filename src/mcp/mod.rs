//! The Model Context Protocol over standard input and output: its tools are the edit commands and those of `inspect`.

mod inspect;

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, Implementation, JsonObject, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool, ToolAnnotations,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde_json::json;

use self::inspect::INSPECTIONS;
use crate::edit::{Command, Effect, Frontend, Session, known_params};
use crate::problem::Problem;
use crate::publish::Status;
use crate::report;

const INSTRUCTIONS: &str = include_str!("instructions.md");
const _: () = assert!(INSTRUCTIONS.len() <= 2048, "some clients keep no more");

/// Answers until the client closes standard input.
pub fn serve(manifest: &Path) -> Result<(), Problem> {
    let failure = |error: &dyn std::error::Error| Problem::error(format!("the MCP server stopped: {error}"));
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(|error| failure(&error))?;
    let server = Server(Mutex::new(Session::new(manifest, Frontend::Agent)));
    let result = runtime.block_on(async {
        match server.serve(rmcp::transport::stdio()).await {
            Ok(running) => running.waiting().await.map(drop).map_err(|error| failure(&error)),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(failure(&error)),
        }
    });
    // Dropping the runtime would wait for a read of standard input that may never end.
    runtime.shutdown_background();
    result
}

struct Server(Mutex<Session>);

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("pixpub", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(tools()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let mut session = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let params = request.arguments.unwrap_or_default().into();
        let result = match INSPECTIONS.iter().find(|inspection| inspection.name == request.name) {
            Some(inspection) => {
                known_params(params, &(inspection.schema)()).and_then(|params| (inspection.run)(&params, &session))
            }
            None => session.run(&request.name, params).map(|reply| CallToolResult::structured(reply.json())),
        };
        let refusal = |problems: Vec<Problem>| {
            CallToolResult::structured_error(
                json!({ "status": Status::Failed, "problems": report::json::problems(&problems) }),
            )
        };
        Ok(result.unwrap_or_else(refusal).into())
    }
}

fn tools() -> Vec<Tool> {
    let edits =
        Command::offered_by(Frontend::Agent).map(|command| tool(command.name, command.schema(), command.effect));
    edits
        .chain(INSPECTIONS.iter().map(|inspection| tool(inspection.name, (inspection.schema)(), Effect::Reads)))
        .collect()
}

/// No tool destroys anything: an edit is only ever proposed.
fn tool(name: &'static str, mut schema: JsonObject, effect: Effect) -> Tool {
    let help = schema.shift_remove("description").and_then(|help| help.as_str().map(String::from));
    let hints = ToolAnnotations::new().read_only(effect == Effect::Reads).destructive(false).open_world(false);
    Tool::new(name, help.unwrap_or_default(), schema).with_annotations(hints)
}
