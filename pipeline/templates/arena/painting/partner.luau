--!strict
require("./lib/wizard").paint({ "#a89880", "#f0e4c8", "#fffaf0" })
