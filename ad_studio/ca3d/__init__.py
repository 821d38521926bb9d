"""CA³D, from Lee et al., "Now You See Me: Context-Aware Automatic Audio Description"."""
