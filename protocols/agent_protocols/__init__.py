"""The rules that span several messages, which no schema can hold.

``holds`` follows parked peer messages; ``elicitation`` suspends and retries calls.
"""
