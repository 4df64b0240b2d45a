# The corpus of recorded routines: see docs/corpus.md. NAME="a b" limits each target to those recordings.
CORPUS ?= .local/corpus
READINGS ?= benchmarks/corpus

.PHONY: record read score trial

## Work the routines in real applications, and record them in $(CORPUS). Needs Debian 12 and root.
record: setup
	$(BIN)/python -m benchmarks.routines --corpus $(CORPUS) $(NAME)

## Read the screenshots in $(CORPUS), and store the logs, the truth and the readings in $(READINGS).
read: setup
	$(BIN)/python -m benchmarks.score.read --recordings $(CORPUS) --corpus $(READINGS) $(NAME)

## Mine the stored readings and print their scores. ARGS=--check fails on a setback; ARGS=--save sets the bar.
score: setup
	OMP_NUM_THREADS=1 OPENCV_FOR_THREADS_NUM=1 $(BIN)/python -m benchmarks.score --corpus $(READINGS) $(ARGS) $(NAME)

## Let the robot work new records in the applications of NAME, and check their data. Needs Debian 12 and root.
trial: setup
	OMP_NUM_THREADS=1 OPENCV_FOR_THREADS_NUM=1 $(BIN)/python -m benchmarks.trials $(ARGS) $(NAME)
