package task

func voronoiTasks() generators { return generators{} }
