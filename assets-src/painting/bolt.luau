--!strict
-- Kestrel's shot.

local craft = require("./lib/craft")

craft.shot({ "#.", "#+", "#+", "#+", "#-", "+-", "+.", "+.", "-.", "-." }, "#70e8ff", "#2070ff")
