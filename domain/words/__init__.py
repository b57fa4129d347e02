"""Games in English and French. All is made from what a viewer was given, so no sentence can hold a secret."""
