"""The program that is built around a crate, so that ``extract`` and the gate can ask it.

``statements`` describes the crate's types to the library in rust/support/, ``injection``
puts those statements where they see what is private, and ``building`` compiles it all.
"""
