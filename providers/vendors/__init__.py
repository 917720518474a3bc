"""The vendors that a panel asks, each through its official SDK, with every call priced and recorded."""
