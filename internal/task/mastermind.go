package task

func mastermindTasks() generators { return generators{} }
