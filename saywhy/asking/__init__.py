"""Questions put without English: the same few methods behind Python, HTTP and MCP."""
