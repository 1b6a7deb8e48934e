package task

func automatonTasks() generators { return generators{} }
