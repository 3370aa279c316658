"""The one implementation of the rules. It knows no users, typed names or sentences."""
