"""What hosts the stages: the plan of a job, its tasks, and the places where they run."""
