MATCH (s:DigestSchedule {workspace: $workspace, member: $member}) DELETE s
