--!strict
-- Manta's shot: a crescent.

local craft = require("./lib/craft")

craft.shot({ "##+..", "+###+", "--++#", "...-+", "....-" }, "#b098ff", "#6038ff")
