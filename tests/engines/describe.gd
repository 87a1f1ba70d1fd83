# For Godot 3. Prints what its importer has made of the robot, as JSON.
extends SceneTree


func _init():
	var robot = load("res://assets/robot.glb").instance()
	var nodes = {}
	describe(robot, Transform(), nodes)
	print(JSON.print(nodes))
	robot.free()
	quit()


func describe(node, above, nodes):
	var placement = above
	var points = []
	var found = {"class": node.get_class()}
	if node is Spatial:
		placement = above * node.transform
		found["position"] = as_list(placement.origin)
	if node is MeshInstance:
		for surface in node.mesh.get_surface_count():
			points += Array(node.mesh.surface_get_arrays(surface)[Mesh.ARRAY_VERTEX])
	if node is CollisionShape:
		points = node.shape.points
	if node is AnimationPlayer:
		found["seconds"] = {}
		for clip in node.get_animation_list():
			found["seconds"][clip] = node.get_animation(clip).length
	found["points"] = []
	for point in points:
		found["points"].append(as_list(placement.xform(point)))
	found["children"] = {}
	for child in node.get_children():
		describe(child, placement, found["children"])
	nodes[node.name] = found


func as_list(point):
	return [point.x, point.y, point.z]
