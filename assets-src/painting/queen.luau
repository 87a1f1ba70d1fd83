--!strict
-- The Queen's body, in its armour.

local queen = require("./lib/queen")

queen.body(queen.armoured())
