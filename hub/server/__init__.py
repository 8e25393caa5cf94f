"""The SSH server. docs/ssh.md describes it, and which process does what."""
