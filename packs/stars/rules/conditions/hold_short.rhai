// The fleet has a "Wait for" task, and its hold is not yet that full.
fleet.task.action == "transport" && fleet.laden * 100 < fleet.hold * fleet.task.wait_for
