package commands

import "github.com/gridbot/gridbot/internal/chat"

func contestApp(Env) chat.App { return chat.App{} }
