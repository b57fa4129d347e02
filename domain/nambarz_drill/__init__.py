"""The drill: Nambarz's calculations as practice for one seat. A house design."""
