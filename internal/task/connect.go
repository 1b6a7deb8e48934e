package task

func connectTasks() generators { return generators{} }
