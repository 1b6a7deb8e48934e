package task

func solitaireTasks() generators { return generators{} }
