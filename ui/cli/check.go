package cli

type checkCommand struct{ discoveryFlags }

func (c *checkCommand) Run(a *app) error {
	store, err := a.store()
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	report, err := a.lobby(store, "", c.preferences(c.DHT != nil)).Check(ctx)
	if err != nil {
		return err
	}
	return a.print(report)
}
