--!strict
require("./lib/wizard").paint({ "#203a88", "#3c7cf0", "#6cb4ff" })
