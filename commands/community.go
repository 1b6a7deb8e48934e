package commands

import "github.com/gridbot/gridbot/internal/chat"

func communityApp(Env) chat.App { return chat.App{} }
