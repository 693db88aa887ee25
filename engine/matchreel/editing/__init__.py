"""What people change in a cut: corrections, marks, match notes, and a season's matches as one."""
