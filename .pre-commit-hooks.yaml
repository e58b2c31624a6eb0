- id: serdewire-check
  name: serdewire check
  description: Fails if the schema or the bindings are out of date, or differ from the Rust types.
  entry: serdewire check
  language: python
  pass_filenames: false
  # A deleted file matters too, and so does a changed dependency.
  always_run: true
- id: serdewire-generate-check
  name: serdewire generate --check
  description: Fails if the generated bindings are out of date or were edited. Needs no Rust.
  entry: serdewire generate --check
  language: python
  pass_filenames: false
  always_run: true
