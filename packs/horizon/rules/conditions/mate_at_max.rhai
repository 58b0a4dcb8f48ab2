// A fleet mate that this ship began to supply has reached Max, or has left.
!supply::finished_jobs(ship).is_empty
