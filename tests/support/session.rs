//! Drives a library session and reads its JSON.

use nimtac::Session;
use serde_json::Value;

pub fn ask(session: &mut Session, command: &str) -> Value {
    match session.execute(command) {
        Ok(reply) => serde_json::from_str(&reply.to_json()).unwrap(),
        Err(error) => panic!("`{command}` failed: {error}"),
    }
}

pub fn started(command: &str) -> Session {
    let mut session = Session::new();
    ask(&mut session, command);
    session
}

pub fn spaced(numbers: &[u64]) -> String {
    numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(" ")
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string"))
}
