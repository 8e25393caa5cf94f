"""The screens' base classes, and the widgets that they share."""
