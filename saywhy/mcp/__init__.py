"""`saywhy mcp`: the questions as tools for an assistant, over the Model Context Protocol."""
