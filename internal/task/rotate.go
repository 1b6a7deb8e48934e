package task

func rotateTasks() generators { return generators{} }
