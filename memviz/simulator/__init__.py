"""Stories with their answers, for training. The wording is data, in wording/."""
