//! Our own dialect: a `state` goes in as a line of JSON, and one line comes back.

use oddclusters_protocol::State;

use super::Fault;
use super::process::Process;

/// The program's answer to a state. A second line is a fault, or it would pass for the next answer.
pub(super) async fn ask(process: &mut Process, state: &State) -> Result<String, Fault> {
    if process.has_surplus() {
        return Err(Fault::Flooded);
    }
    process.send(&serde_json::to_string(state).expect("a state is valid JSON")).await;
    let answer = process.filled_line().await?;
    if process.has_surplus() { Err(Fault::Flooded) } else { Ok(answer) }
}
