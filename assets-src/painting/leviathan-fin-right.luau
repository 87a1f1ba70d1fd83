--!strict
-- The Leviathan's right fin.

local fin = require("./lib/cloudreach-fin")

fin(1)
