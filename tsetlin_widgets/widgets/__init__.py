"""The frame of an explorer, its controls and its live pictures: nothing about any one tab."""
