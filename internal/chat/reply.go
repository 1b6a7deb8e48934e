package chat

// Discord's limits on a message, in characters or items.
const (
	MaxText     = 2000
	MaxCardText = 4096
	MaxFiles    = 10
	MaxChoices  = 25
)

// A Reply is a message, or a form to open. It pings nobody. Should its text
// not fit, it is cut and the whole is attached. The outbox stores it, under the names in its JSON.
type Reply struct {
	// Text is markdown. Users' own text goes in through [Escape], [Code] or [Block].
	Text  string `json:"text,omitzero"`
	Card  *Card  `json:"card,omitzero"`
	Files []File `json:"files,omitzero"`
	// Buttons holds up to five rows of five, or four rows with a Menu.
	Buttons [][]Button `json:"buttons,omitzero"`
	Menu    *Menu      `json:"menu,omitzero"`

	// Private shows this reply to the asker alone, whatever the request was.
	Private bool `json:"-"`
	// Update replaces the message that held the button or the menu.
	Update bool `json:"-"`
	// ButtonsOnly, with Update, changes the buttons and the menu and leaves the rest.
	ButtonsOnly bool `json:"buttonsOnly,omitzero"`
	// Silent answers a press, and sends and changes nothing.
	Silent bool `json:"-"`
	// Form opens a form. Nothing else is sent.
	Form *Form `json:"-"`
}

// A Card is an embed: room for longer text, under a title.
type Card struct {
	Title string `json:"title,omitzero"`
	// Text is markdown.
	Text   string `json:"text,omitzero"`
	Footer string `json:"footer,omitzero"`
	// Picture names one of the reply's files, to show inside the card.
	Picture string `json:"picture,omitzero"`
}

// A File is an attachment. A picture has Alt text.
type File struct {
	Name string `json:"name,omitzero"`
	Data []byte `json:"data,omitzero"`
	Alt  string `json:"alt,omitzero"`
}

// A Button makes a call when pressed. The calls in one message must differ.
type Button struct {
	Label    string `json:"label,omitzero"`
	Call     Call   `json:"call,omitzero"`
	Primary  bool   `json:"primary,omitzero"`
	Danger   bool   `json:"danger,omitzero"`
	Disabled bool   `json:"disabled,omitzero"`
}

// A Menu makes a call with the value that was picked.
type Menu struct {
	Placeholder string   `json:"placeholder,omitzero"`
	Call        Call     `json:"call,omitzero"`
	Choices     []Choice `json:"choices,omitzero"`
}
