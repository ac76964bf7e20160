"""Words: vocabulary, levels, what to say and in what order. Internal to saywhy; calls no model."""
