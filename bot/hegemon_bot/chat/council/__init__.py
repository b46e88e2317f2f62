"""The council: one private message that edits itself from page to page. `steps` says how a page is made."""
