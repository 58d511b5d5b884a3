-- In a cross-validation, the fold in which the instance was scored, from 1.
ALTER TABLE instance_outcomes ADD COLUMN fold INTEGER;
