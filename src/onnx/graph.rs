//! Taking a part out of a graph, and renaming its values.

use std::collections::HashSet;

use super::proto::{Graph, ValueInfo};

impl Graph {
    /// The part of this graph that computes `outputs`. It goes back as far as the graph's own
    /// inputs or the values that are `given`, and those that it reaches become its inputs.
    pub fn needed_for(&self, outputs: &[&str], given: impl Fn(&str) -> bool) -> Graph {
        let mut needed = HashSet::<&str>::from_iter(outputs.iter().copied());
        let (mut node, mut input) = (Vec::new(), Vec::new());
        for candidate in self.node.iter().rev() {
            let made = candidate.output.iter().filter(|name| needed.contains(name.as_str()));
            let (known, unknown): (Vec<_>, Vec<_>) = made.partition(|name| given(name));
            if unknown.is_empty() {
                input.extend(known.into_iter().map(|name| self.info(name)));
            } else {
                needed.extend(candidate.input.iter().map(String::as_str));
                node.push(candidate.clone());
            }
        }
        input.extend(self.input.iter().rev().filter(|it| needed.contains(&*it.name)).cloned());
        node.reverse();
        input.reverse();
        let initializer = self.initializer.iter().filter(|it| needed.contains(&*it.name));
        Graph {
            node,
            name: self.name.clone(),
            initializer: initializer.cloned().collect(),
            input,
            output: outputs.iter().map(|name| self.info(name)).collect(),
            value_info: Vec::new(),
        }
    }

    /// A value's name, with its type if the graph states it.
    fn info(&self, name: &str) -> ValueInfo {
        let mut stated = self.value_info.iter().chain(&self.output);
        stated.find(|it| it.name == name).cloned().unwrap_or_else(|| ValueInfo::untyped(name))
    }

    pub fn rename(&mut self, renamed: impl Fn(&str) -> String) {
        let in_nodes =
            self.node.iter_mut().flat_map(|it| it.input.iter_mut().chain(&mut it.output));
        let constants = self.initializer.iter_mut().map(|it| &mut it.name);
        let stated = self.input.iter_mut().chain(&mut self.output).chain(&mut self.value_info);
        let names = in_nodes.chain(constants).chain(stated.map(|it| &mut it.name));
        // An empty name stands for an optional input that is left out.
        for name in names.filter(|name| !name.is_empty()) {
            *name = renamed(name);
        }
    }
}
