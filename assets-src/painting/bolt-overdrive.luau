--!strict
-- Overdrive's heavy shot.

local craft = require("./lib/craft")

craft.shot({ "#.", "#+", "#+", "#+", "#+", "#+", "+-", "+-", "+-", "+.", "+.", "-.", "-.", "-." }, "#ffe060", "#e0a010")
