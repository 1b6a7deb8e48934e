package commands

import "github.com/gridbot/gridbot/internal/chat"

func meCommand(Env) chat.Command { return chat.Command{} }
