"""`tablee mcp`: the tools with which an AI agent plays. This package is internal."""
