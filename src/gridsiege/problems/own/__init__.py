"""Problems that users bring."""
