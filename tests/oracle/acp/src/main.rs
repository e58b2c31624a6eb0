use agent_client_protocol_schema::v1::*;

fn main() {
    let mut generator = schemars::SchemaGenerator::default();
    generator.subschema_for::<InitializeRequest>();
    generator.subschema_for::<InitializeResponse>();
    generator.subschema_for::<AuthenticateRequest>();
    generator.subschema_for::<NewSessionRequest>();
    generator.subschema_for::<NewSessionResponse>();
    generator.subschema_for::<LoadSessionRequest>();
    generator.subschema_for::<SetSessionModeRequest>();
    generator.subschema_for::<PromptRequest>();
    generator.subschema_for::<PromptResponse>();
    generator.subschema_for::<CancelNotification>();
    generator.subschema_for::<SessionNotification>();
    generator.subschema_for::<RequestPermissionRequest>();
    generator.subschema_for::<RequestPermissionResponse>();
    generator.subschema_for::<WriteTextFileRequest>();
    generator.subschema_for::<ReadTextFileRequest>();
    generator.subschema_for::<ReadTextFileResponse>();
    generator.subschema_for::<CreateTerminalRequest>();
    generator.subschema_for::<CreateTerminalResponse>();
    generator.subschema_for::<TerminalOutputRequest>();
    generator.subschema_for::<TerminalOutputResponse>();
    let schema = serde_json::json!({ "$defs": generator.take_definitions(true) });
    println!("{schema:#}");
}
