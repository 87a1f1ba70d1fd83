--!strict
-- The Leviathan's left fin.

local fin = require("./lib/cloudreach-fin")

fin(-1)
