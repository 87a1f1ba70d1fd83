--!strict
-- The last puff of a splitter.

local splitter = require("./lib/cloudreach-splitter")

splitter({ { 0, 0 } })
