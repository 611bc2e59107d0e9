"""What the meta learners share: training members, and combining their answers."""
