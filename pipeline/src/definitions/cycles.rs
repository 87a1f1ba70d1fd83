//! Refuses prefabs that contain themselves, however far down.
//!
//! Kosaraju's algorithm finds them in two passes over the graph. It keeps its own stacks, since a chain of
//! children can be longer than the thread's.

use super::definition::{Definition, prefab_indices};
use crate::diagnostic::Diagnostic;
use crate::json::Pointer;

/// For each node, those that it leads to.
type Graph = [Vec<usize>];

pub fn refuse_containment(definitions: &mut [Definition], diagnostics: &mut Vec<Diagnostic>) {
    let indices = prefab_indices(definitions);
    let children = |definition: &Definition| -> Vec<usize> {
        definition.linked.contained.iter().filter_map(|name| indices.get(name.as_str()).copied()).collect()
    };
    let graph: Vec<_> = definitions.iter().map(children).collect();
    for index in nodes_on_cycles(&graph) {
        let prefab = &mut definitions[index];
        let message = format!("cycle of children: the prefab `{}` contains itself", prefab.id().name);
        diagnostics.push(prefab.error(&Pointer::to_key("children"), message));
        prefab.is_broken = true;
    }
}

fn nodes_on_cycles(graph: &Graph) -> Vec<usize> {
    let mut reversed = vec![Vec::new(); graph.len()];
    for (from, targets) in graph.iter().enumerate() {
        for &to in targets {
            reversed[to].push(from);
        }
    }
    let mut by_finish = Vec::new();
    let mut seen = vec![false; graph.len()];
    for start in 0..graph.len() {
        search(graph, start, &mut seen, &mut by_finish);
    }
    let mut on_cycles = Vec::new();
    seen.fill(false);
    for start in by_finish.into_iter().rev() {
        let mut component = Vec::new();
        search(&reversed, start, &mut seen, &mut component);
        if component.len() > 1 || graph[start].contains(&start) {
            on_cycles.extend(component);
        }
    }
    on_cycles
}

/// Goes depth first through what is not yet seen, and lists each node once all that it leads to is listed.
fn search(graph: &Graph, start: usize, seen: &mut [bool], finished: &mut Vec<usize>) {
    if seen[start] {
        return;
    }
    seen[start] = true;
    let mut stack = vec![(start, graph[start].iter())];
    while let Some((node, targets)) = stack.last_mut() {
        if let Some(&next) = targets.find(|&&next| !seen[next]) {
            seen[next] = true;
            stack.push((next, graph[next].iter()));
        } else {
            finished.push(*node);
            stack.pop();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reaches_itself(graph: &Graph, start: usize) -> bool {
        let mut reached = graph[start].clone();
        for _ in graph {
            reached = reached.iter().flat_map(|&node| &graph[node]).chain(&reached).copied().collect();
            reached.sort_unstable();
            reached.dedup();
        }
        reached.contains(&start)
    }

    #[test]
    fn every_graph_of_four_nodes_agrees_with_a_plain_search() {
        for edges in 0..=u16::MAX {
            let targets = |from: usize| (0..4).filter(|to| edges >> (4 * from + to) & 1 == 1).collect();
            let graph: Vec<Vec<usize>> = (0..4).map(targets).collect();
            let mut found = nodes_on_cycles(&graph);
            found.sort_unstable();
            let expected: Vec<usize> = (0..4).filter(|&node| reaches_itself(&graph, node)).collect();
            assert_eq!(found, expected, "{graph:?}");
        }
    }
}
