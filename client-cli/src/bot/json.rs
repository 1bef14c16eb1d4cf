//! Our own dialect: a `state` goes in as a line of JSON, and one line comes back.

use oddclusters_protocol::State;

use super::Fault;
use super::process::Process;

/// Sends a state, and reads the one-line answer. Extra output is a fault, since it would be read as the next answer.
pub(super) async fn ask(process: &mut Process, state: &State) -> Result<String, Fault> {
    if process.has_extra_output() {
        return Err(Fault::Flooded);
    }
    process.send(&serde_json::to_string(state).expect("a state is valid JSON")).await;
    let answer = process.non_blank_line().await?;
    if process.has_extra_output() { Err(Fault::Flooded) } else { Ok(answer) }
}
