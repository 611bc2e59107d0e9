"""Tables in files, and the samples that come with pukeko."""
