// An orbit is over when its target has gone. Any other basic command fails.
if order.action == "orbit" { done() }
