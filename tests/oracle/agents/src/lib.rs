//! Serde entry points for the two published types that have no direct one.

use claude_codes::io::{ClaudeOutput, PeerMessageHoldMessage};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

/// apl-core derives no serde traits. `remote` derives them here, and makes the
/// compiler check every field's name and type against the real struct.
#[derive(Serialize, Deserialize)]
#[serde(remote = "apl_core::step::PendingElicitation")]
struct Fields {
    id: String,
    plugin_name: String,
    approver: Option<String>,
    intent_id: Option<String>,
    channel: Option<String>,
    expires_at: Option<String>,
    source: String,
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct PendingElicitation(#[serde(with = "Fields")] apl_core::step::PendingElicitation);

/// A line of CLI output, read the way claude-codes reads it.
#[derive(Serialize)]
pub struct HoldFrame {
    r#type: &'static str,
    subtype: &'static str,
    #[serde(flatten)]
    message: PeerMessageHoldMessage,
}

impl<'de> Deserialize<'de> for HoldFrame {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Ok(ClaudeOutput::System(system)) = ClaudeOutput::deserialize(deserializer) else {
            return Err(D::Error::custom("not a system frame"));
        };
        let message = system
            .as_peer_message_hold()
            .ok_or_else(|| D::Error::custom("not a hold frame"))?;
        Ok(Self { r#type: "system", subtype: "peer_message_hold", message })
    }
}
