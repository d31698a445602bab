Feature: Tidy the list

  @ignore-plain-secret
  Scenario: Sort the items, and remove one
    Given I open "/"
    When I type "demo" into "User"
    And I type "stockroom" into "Password"
    And I press Enter
    And I click "Add item"
    And I fill in:
      | Name  | Apple corer |
      | Price | 4           |
    And I click "Save"
    And I click "Add item"
    And I fill in:
      | Name  | Teapot |
      | Price | 19.90  |
    And I click "Save"
    Then I should see "Teapot", "Apple corer" in that order
    When I click the "Sort by name" button
    Then I should see "Apple corer", "Teapot" in that order
    When I click "Remove" near "Teapot"
    Then I should see "Remove Teapot for good?"
    When I click "OK"
    Then I should see "Item removed"
    And I should not see "Teapot"
