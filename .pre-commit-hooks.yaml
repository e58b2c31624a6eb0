- id: serdewire-check
  name: serdewire generate --check
  description: Fails if the generated bindings are out of date or were edited.
  entry: serdewire generate --check
  language: python
  pass_filenames: false
  # A deleted file matters too, and a run with nothing changed is quick.
  always_run: true
